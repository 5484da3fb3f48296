"""Makes the binary files and the numbers in fixtures/ with real Ogre. The tests themselves do not need Ogre.

    apt-get install python3-ogre-1.12 ogre-1.12-tools
    /usr/bin/python3 test/formats/ogre/make-fixtures.py CORPUS_FOLDER [OUTPUT_FOLDER PROBES]

Each sample holds a few bones (position, quaternion) and skinned vertices in model space.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import Ogre

SOURCES = Path(__file__).resolve().parent / "fixtures"
CORPUS = Path(sys.argv[1]).resolve()
OUTPUT = Path(sys.argv[2]).resolve() if len(sys.argv) > 2 else SOURCES
PROBES = int(sys.argv[3]) if len(sys.argv) > 3 else 3
MODELS = ["samples/fish", "samples/ninja", "samples/robot", "sinbad/Sinbad"]
# Ogre's release, and the mesh version that it wrote.
VERSIONS = {"1.0": "1.30", "1.4": "1.40", "1.7": "1.41", "1.8": "1.8", "1.10": "1.100"}


def run(*command):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(result.stdout + result.stderr)


def convert_fixtures():
    """The arm in every version and in both byte orders, with levels of detail and edge lists."""
    for name in ["arm.skeleton", "moves.skeleton", "arm.mesh"]:
        run("OgreXMLConverter", SOURCES / f"{name}.xml", name)
    shutil.copy("arm.skeleton", OUTPUT)
    run("OgreXMLConverter", "-E", "big", SOURCES / "moves.skeleton.xml", OUTPUT / "moves.skeleton")
    for release, version in VERSIONS.items():
        for order in ["little", "big"]:
            options = ["-V", release, "-E", order, "-l", 2, "-d", 10, "-p", 30]
            run("OgreMeshUpgrader", *options, "arm.mesh", OUTPUT / f"arm-{version}-{order}.mesh")


def as_xml(mesh):
    run("OgreXMLConverter", mesh, "converted.mesh.xml")
    return ElementTree.parse("converted.mesh.xml").getroot()


def vector(element):
    return Ogre.Vector3(*(float(element.get(axis)) for axis in "xyz"))


def rounded(*values):
    return [round(value, 4) for value in values]


def spread(items, count):
    """About `count` items, evenly spaced and ending with the last."""
    return items[:: -max(1, -(-len(items) // count))][::-1]


def skinned_vertices(mesh):
    """(submesh, vertex, position, {bone: weight}) for each vertex that has bones."""
    for index, submesh in enumerate(mesh.iter("submesh")):
        shared = submesh.get("usesharedvertices") == "true"
        positions = list((mesh.find("sharedgeometry") if shared else submesh).iter("position"))
        weights = {}
        for item in (mesh if shared else submesh).findall("boneassignments/*"):
            bones = weights.setdefault(int(item.get("vertexindex")), {})
            bones[int(item.get("boneindex"))] = float(item.get("weight"))
        for vertex, bones in sorted(weights.items()):
            # Ogre keeps a vertex's four heaviest bones when it loads a mesh.
            heaviest = sorted(bones.items(), key=lambda item: item[1])[-4:]
            yield index, vertex, vector(positions[vertex]), dict(heaviest)


def skin(skeleton, position, bones):
    total = Ogre.Vector3(0, 0, 0)
    for handle, weight in bones.items():
        matrix = Ogre.Affine3()
        skeleton.getBone(handle)._getOffsetTransform(matrix)
        moved = matrix * Ogre.Vector4(position.x, position.y, position.z, 1)
        total = total + moved.xyz() * (weight / sum(bones.values()))
    return rounded(total.x, total.y, total.z)


def last_common_key(animation, bones):
    """This version of Ogre wraps round after a track's last key, where later ones hold."""
    tracks = [animation.getNodeTrack(handle) for handle in range(bones) if animation.hasNodeTrack(handle)]
    moving = [track for track in tracks if track.getNumKeyFrames() > 1]
    ends = [track.getKeyFrame(track.getNumKeyFrames() - 1).getTime() for track in moving]
    return min([animation.getLength(), *ends])


def play(folder, name, mesh, fractions, probes, mode):
    group = f"{name} {mode}"
    Ogre.Animation.setDefaultInterpolationMode(getattr(Ogre.Animation, f"IM_{mode.upper()}"))
    groups = Ogre.ResourceGroupManager.getSingleton()
    groups.createResourceGroup(group, False)
    groups.addResourceLocation(str(folder), "FileSystem", group)
    skeleton = Ogre.SkeletonManager.getSingleton().create(f"{name}.skeleton", group)
    skeleton.load()
    states = Ogre.AnimationStateSet()
    skeleton._initAnimationState(states)
    clips = [skeleton.getAnimation(i).getName() for i in range(skeleton.getNumAnimations())]
    clips += ["Borrowed"] if states.hasAnimationState("Borrowed") else []
    bones = spread([skeleton.getBone(i) for i in range(skeleton.getNumBones())], probes)
    vertices = spread(list(skinned_vertices(as_xml(mesh))), probes)
    for clip in clips:
        state = states.getAnimationState(clip)
        state.setEnabled(True)
        state.setLoop(False)
        for fraction in fractions:
            time = round(fraction * last_common_key(skeleton.getAnimation(clip), skeleton.getNumBones()), 4)
            state.setTimePosition(time)
            skeleton.setAnimationState(states)
            skeleton._updateTransforms()
            sample = {"model": name, "interpolation": mode, "clip": clip, "time": time, "bones": {}}
            for bone in bones:
                p, q = bone._getDerivedPosition(), bone._getDerivedOrientation()
                sample["bones"][bone.getName()] = rounded(p.x, p.y, p.z, q.x, q.y, q.z, q.w)
            sample["vertices"] = [[part, i, *skin(skeleton, p, weights)] for part, i, p, weights in vertices]
            yield sample
        state.setEnabled(False)


def speak(time):
    """Base + influence x offset, over Ogre's own reading of the face. Python has no way to pose a mesh."""
    mesh = as_xml(CORPUS / "ogre/facial/facial.mesh")
    poses = list(mesh.iter("pose"))
    vertices = []
    for track in mesh.findall("animations/animation[@name='Speak']/tracks/track"):
        part = int(track.get("index"))
        keys = [(float(key.get("time")), key) for key in track.iter("keyframe")]
        (start, first), (end, second) = next(pair for pair in zip(keys, keys[1:]) if pair[1][0] > time)
        base = [vector(p) for p in list(mesh.iter("submesh"))[part].iter("position")]
        moves = {}
        for key, share in [(first, (end - time) / (end - start)), (second, (time - start) / (end - start))]:
            for reference in key:
                for offset in poses[int(reference.get("poseindex"))]:
                    move = vector(offset) * (share * float(reference.get("influence")))
                    i = int(offset.get("index"))
                    moves[i] = moves.get(i, Ogre.Vector3(0, 0, 0)) + move
        for i in sorted(moves, key=lambda i: -moves[i].length())[:PROBES]:
            p = base[i] + moves[i]
            vertices.append([part, i, *rounded(p.x, p.y, p.z)])
    sample = {"model": "facial", "interpolation": "linear", "clip": "Speak", "time": time}
    return {**sample, "bones": {}, "vertices": vertices}


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    logs = Ogre.LogManager()
    logs.createLog("ogre.log", True, False, True)
    root = Ogre.Root("", "", "")
    convert_fixtures()
    samples = [speak(1.23), speak(4.56)]
    for mode in ["linear", "spline"]:
        samples += play(scratch, "arm", "arm.mesh", [0.1, 0.35, 0.8], 6, mode)
        for model in MODELS:
            path = CORPUS / "ogre" / model
            samples += play(path.parent, path.name, f"{path}.mesh", [0.43], PROBES, mode)
    lines = [json.dumps(sample, separators=(",", ":")) for sample in samples]
    (OUTPUT / "poses.jsonl").write_text("\n".join(lines) + "\n")
    # Python would free Ogre's singletons in an order that crashes.
    os.chdir("/")
    shutil.rmtree(scratch)
    os._exit(0)

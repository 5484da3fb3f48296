/** An arm along +y whose root, in half a second, moves to x = 4 and turns a quarter about z. */
export const ARM_BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Arm
  {
    OFFSET 0 2 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 1.5 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
4 0 0 90 0 0 0 0 0
`

/** A textured triangle with corners at the origin, +x and +y, which turns a quarter about z in a second. */
export const SAIL_FBX = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,1,0,0,
0,1,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::Main Sail", "Mesh" {
    Version: 232
  }
  Material: 3, "Material::Cloth", "" {
    ShadingModel: "lambert"
  }
  Texture: 4, "Texture::Weave", "" {
    FileName: "D:\\art\\maps\\weave.png"
  }
  Video: 5, "Video::Weave", "Clip" {
    RelativeFilename: "maps\\weave.png"
  }
  AnimationStack: 6, "AnimStack::Turn", "" {
  }
  AnimationLayer: 7, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 8, "AnimCurveNode::R", "" {
  }
  AnimationCurve: 9, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,90
    }
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
  C: "OO",5,4
  C: "OO",7,6
  C: "OO",8,7
  C: "OP",8,2, "Lcl Rotation"
  C: "OP",9,8, "d|Z"
}
`.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2))

const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))

/** The corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), as the draco3d and meshoptimizer encoders pack them. */
export const DRACO_TRIANGLE = fromBase64(
  'RFJBQ08CAgEAAAABAwEAAQIBAQAJAwAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAA==',
)
export const MESHOPT_TRIANGLE = fromBase64(
  'oAAAATwAAAD//wE8AAAAfn0AAAEMAAAA/wEMAAAAfgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA==',
)

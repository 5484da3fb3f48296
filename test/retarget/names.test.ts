import { describe, expect, test } from 'vitest'
import { humanoidOf } from '../../src/core/humanoid/humanoid'
import { Rig } from '../../src/core/rig/rig'
import { figure } from './figures'

/**
 * A rig from chains of `name=part`, each hanging from the bone named before its `>`. A `*` stands for each
 * side in turn. Bones without a part must be left out of the map.
 */
function build(sides, chains) {
  const bones = []
  const expected = {}
  for (const chain of chains) {
    for (const [i, side] of (chain.includes('*') ? sides : ['']).entries()) {
      const [from, list] = chain.replaceAll('*', side).split('>')
      let parent = from || -1
      for (const [name, part] of list.split(',').map((each) => each.split('='))) {
        const down = /Leg|Foot/.test(part)
        bones.push({ name, parent, position: [0, down ? -1 : 0.2, 0] })
        if (part) expected[(side && ['left', 'right'][i]) + part] = name
        parent = name
      }
    }
  }
  return { rig: new Rig({ bones }), expected }
}

const namesOf = (rig) =>
  Object.fromEntries([...humanoidOf(rig)].map(([part, bone]) => [part, rig.names[bone]]))

const mixamo = (prefix) =>
  [
    '>~Hips=hips,~Spine=spine,~Spine1=chest,~Spine2=upperChest,~Neck=neck,~Head=head,~HeadTop_End',
    '~Head>~*Eye=Eye',
    '~Spine2>~*Shoulder=Shoulder,~*Arm=UpperArm,~*ForeArm=LowerArm,~*Hand=Hand',
    '~*Hand>~*HandThumb1=ThumbMetacarpal,~*HandThumb2=ThumbProximal,~*HandThumb3=ThumbDistal,~*HandThumb4',
    '~*Hand>~*HandPinky1=LittleProximal,~*HandPinky2=LittleIntermediate,~*HandPinky3=LittleDistal',
    '~Hips>~*UpLeg=UpperLeg,~*Leg=LowerLeg,~*Foot=Foot,~*ToeBase=Toes,~*Toe_End',
  ].map((chain) => chain.replaceAll('~', prefix))

const WORDS = ['Left', 'Right']
const CAPITALS = ['L', 'R']
const LETTERS = ['l', 'r']
const CONVENTIONS = [
  ...[
    '',
    'mixamorig:',
    'mixamorig',
    'mixamorig12:',
    'mixamorig_',
    'Character1_',
    'lisa_',
    'Rolf:',
    'Twist_',
    'L_Team_',
  ].map((prefix) => [`Mixamo after "${prefix}"`, WORDS, mixamo(prefix)]),
  [
    'VRoid',
    CAPITALS,
    [
      '>Root,J_Bip_C_Hips=hips,J_Bip_C_Spine=spine,J_Bip_C_Chest=chest,J_Bip_C_UpperChest=upperChest,J_Bip_C_Neck=neck,J_Bip_C_Head=head',
      'J_Bip_C_Head>J_Adj_*_FaceEye=Eye',
      'J_Bip_C_UpperChest>J_Aim_*_Shoulder,J_Roll_*_UpperArm',
      'J_Bip_C_UpperChest>J_Bip_*_Shoulder=Shoulder,J_Bip_*_UpperArm=UpperArm,J_Bip_*_LowerArm=LowerArm,J_Bip_*_Hand=Hand',
      'J_Bip_*_Hand>J_Bip_*_Little1=LittleProximal,J_Bip_*_Little2=LittleIntermediate',
      'J_Bip_C_Hips>J_Bip_*_UpperLeg=UpperLeg,J_Bip_*_LowerLeg=LowerLeg,J_Bip_*_Foot=Foot,J_Bip_*_ToeBase=Toes',
    ],
  ],
  [
    'the limb before its half',
    WORDS,
    [
      '>Pelvis=hips,Chest=spine,Head=head',
      'Chest>Arm_Upper_*=UpperArm,ArmLow_*=LowerArm,Hand_*=Hand',
      'Pelvis>LegUp_*=UpperLeg,Leg_Lower_*=LowerLeg,Foot_*=Foot',
    ],
  ],
  [
    'Unreal',
    LETTERS,
    [
      '>root,ik_foot_root',
      'ik_foot_root>ik_foot_*',
      'root>ik_hand_*',
      'root>pelvis=hips,spine_01=spine,spine_02,spine_03=chest,spine_04,spine_05=upperChest,neck_01=neck,neck_02,head=head',
      'spine_05>clavicle_*=Shoulder,upperarm_*=UpperArm,upperarm_twist_01_*',
      'upperarm_*>lowerarm_*=LowerArm,lowerarm_twist_01_*',
      'lowerarm_*>hand_*=Hand,wrist_inner_*',
      'hand_*>index_metacarpal_*,index_01_*=IndexProximal,index_02_*=IndexIntermediate,index_03_*=IndexDistal',
      'pelvis>thigh_*=UpperLeg,calf_*=LowerLeg,calf_twist_01_*',
      'calf_*>foot_*=Foot,ball_*=Toes',
    ],
  ],
  [
    'Rigify',
    CAPITALS,
    [
      '>root,ORG-spine,ORG-neck,ORG-head',
      'ORG-spine>ORG-thigh.*,ORG-shin.*,ORG-foot.*',
      'root>MCH-upper_arm_ik.*,hand_ik.*',
      'root>torso,hips,chest,neck,head',
      'root>toe.*',
      'ORG-head>DEF-forehead.*',
      'root>DEF-spine=hips,DEF-spine.001=spine,DEF-spine.002=chest,DEF-spine.003=upperChest,DEF-spine.004=neck,DEF-spine.005,DEF-spine.006=head',
      'ORG-spine>DEF-shoulder.*=Shoulder',
      'ORG-spine>DEF-pelvis.*',
      'ORG-spine>DEF-upper_arm.*=UpperArm,DEF-upper_arm.*.001,DEF-forearm.*=LowerArm,DEF-forearm.*.001,DEF-hand.*=Hand',
      'DEF-hand.*>DEF-palm.01.*,DEF-f_index.01.*=IndexProximal,DEF-f_index.02.*=IndexIntermediate',
      'ORG-spine>DEF-thigh.*=UpperLeg,DEF-thigh.*.001,DEF-shin.*=LowerLeg,DEF-shin.*.001,DEF-foot.*=Foot,DEF-toe.*=Toes',
    ],
  ],
  [
    "Rigify's metarig",
    CAPITALS,
    [
      '>spine=hips,spine.001=spine,spine.002=chest,spine.003=upperChest,spine.004=neck,spine.005,spine.006=head',
      'spine.003>shoulder.*=Shoulder,upper_arm.*=UpperArm,forearm.*=LowerArm,hand.*=Hand',
      'spine>pelvis.*',
      'spine>thigh.*=UpperLeg,shin.*=LowerLeg,foot.*=Foot,toe.*=Toes',
      'foot.*>heel.02.*',
    ],
  ],
  [
    'Biped',
    CAPITALS,
    [
      '>Bip01,Bip01 Footsteps',
      'Bip01>Bip01 Pelvis=hips,Bip01 Spine=spine,Bip01 Spine1=chest,Bip01 Neck=neck,Bip01 Head=head,Bip01 HeadNub',
      'Bip01 Neck>Bip01 * Clavicle=Shoulder,Bip01 * UpperArm=UpperArm,Bip01 * Forearm=LowerArm,Bip01 * Hand=Hand',
      'Bip01 * Hand>Bip01 * Finger0=ThumbMetacarpal,Bip01 * Finger01=ThumbProximal,Bip01 * Finger02=ThumbDistal',
      'Bip01 * Hand>Bip01 * Finger2=MiddleProximal,Bip01 * Finger21=MiddleIntermediate,Bip01 * Finger2Nub',
      'Bip01 Spine>Bip01 * Thigh=UpperLeg,Bip01 * Calf=LowerLeg,Bip01 * Foot=Foot,Bip01 * Toe0=Toes,Bip01 * Toe0Nub',
    ],
  ],
  [
    'Character Creator',
    CAPITALS,
    [
      '>CC_Base_BoneRoot,CC_Base_Hip=hips,CC_Base_Pelvis',
      'CC_Base_Hip>CC_Base_Waist=spine,CC_Base_Spine01=chest,CC_Base_Spine02=upperChest,CC_Base_NeckTwist01=neck,CC_Base_NeckTwist02,CC_Base_Head=head',
      'CC_Base_Spine02>CC_Base_*_Clavicle=Shoulder,CC_Base_*_Upperarm=UpperArm,CC_Base_*_Forearm=LowerArm,CC_Base_*_Hand=Hand',
      'CC_Base_Pelvis>CC_Base_*_Thigh=UpperLeg,CC_Base_*_Calf=LowerLeg,CC_Base_*_Foot=Foot,CC_Base_*_ToeBase=Toes',
    ],
  ],
  [
    "CMU's own",
    LETTERS,
    [
      '>root=hips,lowerback=spine,upperback=chest,thorax=upperChest,lowerneck=neck,upperneck,head=head',
      'thorax>*clavicle=Shoulder,*humerus=UpperArm,*radius=LowerArm,*wrist=Hand,*hand',
      'root>*hipjoint,*femur=UpperLeg,*tibia=LowerLeg,*foot=Foot,*toes=Toes',
    ],
  ],
  [
    'BVH named by joint',
    WORDS,
    [
      '>Hips=hips,Chest=spine,Chest2=chest,Neck=neck,Head=head',
      'Chest2>*Collar=Shoulder,*Shoulder=UpperArm,*Elbow=LowerArm,*Wrist=Hand',
      'Hips>*Hip=UpperLeg,*Knee=LowerLeg,*Ankle=Foot,*Toe=Toes',
    ],
  ],
  [
    'SMPL',
    ['left', 'right'],
    [
      '>pelvis=hips,spine1=spine,spine2=chest,spine3=upperChest,neck=neck,head=head',
      'spine3>*_collar=Shoulder,*_shoulder=UpperArm,*_elbow=LowerArm,*_wrist=Hand,*_hand',
      'pelvis>*_hip=UpperLeg,*_knee=LowerLeg,*_ankle=Foot,*_foot=Toes',
    ],
  ],
  [
    'Daz',
    LETTERS,
    [
      '>hip=hips,pelvis',
      'hip>abdomenLower=spine,abdomenUpper=chest,chestLower,chestUpper=upperChest,neckLower=neck,neckUpper,head=head',
      'chestUpper>*Collar=Shoulder,*ShldrBend=UpperArm,*ShldrTwist,*ForearmBend=LowerArm,*ForearmTwist,*Hand=Hand',
      'pelvis>*ThighBend=UpperLeg,*ThighTwist,*Shin=LowerLeg,*Foot=Foot,*Toe=Toes',
    ],
  ],
  [
    'BVH with a joint at the middle of the pelvis above each hip',
    WORDS,
    [
      '>Hips=hips,Chest=spine,Head=head',
      'Chest>*Shoulder=UpperArm,*Elbow=LowerArm,*Wrist=Hand',
      'Hips>*HipJoint,*Hip=UpperLeg,*Knee=LowerLeg,*Ankle=Foot',
    ],
  ],
  [
    "fists, and FBX's codes for dots and spaces",
    CAPITALS,
    [
      '>Hips=hips,Torso=spine,Head=head',
      'Torso>UpperFBXASC032ArmFBXASC046*=UpperArm,LowerArmFBXASC046*=LowerArm,FistFBXASC046*=Hand',
      'Hips>UpperLegFBXASC046*=UpperLeg,LowerLegFBXASC046*=LowerLeg,FootFBXASC046*=Foot',
    ],
  ],
  ...[
    ['MMD', ['左', '右'], (name) => `*${name}`],
    ['MMD through Blender', CAPITALS, (name) => `${name}.*`],
  ].map(([title, sides, sided]) => [
    title,
    sides,
    [
      '>全ての親,センター=hips,上半身=spine,上半身2=chest,首=neck,頭=head',
      '頭>[目]=Eye',
      '全ての親>[足ＩＫ],[つま先ＩＫ]',
      '上半身2>[肩P],[肩]=Shoulder,[肩C],[腕]=UpperArm,[腕捩],[ひじ]=LowerArm,[手捩],[手首]=Hand',
      '[手首]>[人指１]=IndexProximal,[人指２]=IndexIntermediate,[人指３]=IndexDistal',
      'センター>下半身',
      '下半身>[足]=UpperLeg,[ひざ]=LowerLeg,[足首]=Foot,[つま先]=Toes',
    ].map((chain) => chain.replace(/\[(.*?)\]/g, (_, name) => sided(name))),
  ]),
  [
    'numbered limbs',
    CAPITALS,
    [
      '>Body=hips,Torso=spine,Head=head',
      'Torso>Arm1.*=UpperArm,Arm2.*=LowerArm,Arm3.*=Hand',
      'Body>Leg1.*=UpperLeg,Leg2.*=LowerLeg,Leg3.*=Foot',
    ],
  ],
]

describe('parts are found from names and hierarchy', () => {
  test.each(CONVENTIONS)('%s', (_, sides, chains) => {
    const { rig, expected } = build(sides, chains)
    expect(namesOf(rig)).toEqual(expected)
  })
})

test("a rig's own map is used as it is, less parts that VRM does not have", () => {
  const bones = [{ name: 'Head' }, { name: 'a' }, { name: 'b' }]
  expect(namesOf(new Rig({ bones, humanoid: { hips: 'a', spine: 2, tail: 0 } }))).toEqual({
    hips: 'a',
    spine: 'b',
  })
})

test('a joint wins over a mesh that is named after a part', () => {
  const rig = new Rig({ bones: [{ name: 'Knight_Head', joint: false }, { name: 'head' }] })
  expect(namesOf(rig)).toEqual({ head: 'head' })
})

test('a rig with no known names has no parts', () => {
  expect(namesOf(new Rig({ bones: [{ name: 'lid' }, null, { name: '__proto__' }] }))).toEqual({})
  expect(namesOf(new Rig({ bones: [] }))).toEqual({})
})

test('a creature on all fours has no arms, whatever its front legs are called', () => {
  const names = namesOf(figure({ shape: ({ spine }) => spine.rotateX(Math.PI / 2) }).rig)
  expect(names).toMatchObject({ head: 'head', leftFoot: 'leftFoot' })
  expect(names).not.toHaveProperty('leftUpperArm')
})

/**
 * Who made a VRM and what may be done with it, in VRM 1.0's terms whatever its version. All text is the file's own:
 * show it as text, and check a URL before you link to it. What the file does not allow outright counts as forbidden.
 */
export interface VrmMeta {
  /** The generation of the file: `'0'` faces -Z as authored, and `'1'` faces +Z. */
  readonly metaVersion: '0' | '1'
  /** The avatar's name; empty if it has none. */
  readonly name: string
  /** The avatar's own version. */
  readonly version?: string
  /** Who made it. */
  readonly authors: readonly string[]
  /** The URL of a 1.0 file's licence, or the name of a 0.x file's, such as `CC_BY` or `Other`. */
  readonly license?: string
  /** Where the licence can be read. */
  readonly licenseUrl?: string
  /** Where further terms can be read. */
  readonly otherLicenseUrl?: string
  /** The terms of others' work in it. */
  readonly thirdPartyLicenses?: string
  /** Its copyright notice. */
  readonly copyrightInformation?: string
  /** How to reach the authors. */
  readonly contactInformation?: string
  /** The works that it is based on. */
  readonly references: readonly string[]
  /** Who may perform as it. */
  readonly avatarPermission: 'onlyAuthor' | 'onlySeparatelyLicensedPerson' | 'everyone'
  /** Who may earn money with it. */
  readonly commercialUsage: 'personalNonProfit' | 'personalProfit' | 'corporation'
  /** Whether the authors must be named. */
  readonly creditNotation: 'required' | 'unnecessary'
  /** Whether it may be changed, and then passed on. */
  readonly modification: 'prohibited' | 'allowModification' | 'allowModificationRedistribution'
  /** Whether it may be passed on. */
  readonly allowRedistribution: boolean
  /** Whether it may be shown in very violent scenes. */
  readonly allowExcessivelyViolentUsage: boolean
  /** Whether it may be shown in very sexual scenes. */
  readonly allowExcessivelySexualUsage: boolean
  /** Whether it may serve politics or religion. */
  readonly allowPoliticalOrReligiousUsage: boolean
  /** Whether it may serve antisocial ends or hate. */
  readonly allowAntisocialOrHateUsage: boolean
  /** Its portrait, for `URL.createObjectURL`. A model that another loader read has none. */
  readonly thumbnail?: Blob
}

import { extensionsOf, fieldsOf, textOf, type Fields } from './fields'
import type { VrmMeta } from './vrm-meta'

const textsOf = (value: unknown): string[] => [value].flat().flatMap((each) => textOf(each) ?? [])

/** The first choice is the strictest, and stands for anything that is not one of them. */
const choose = <const T>(value: unknown, choices: readonly T[]): T =>
  choices.find((each) => each === value) ?? choices[0]

/** A 0.x file's fields under 1.0's names. Of credit, change and passing on, only its licence's name speaks. */
function upgrade(meta: Fields): Fields {
  const license = textOf(meta.licenseName) ?? ''
  const isCommons = /^CC(0|_BY(_NC)?(_SA|_ND)?)$/.test(license)
  const [otherLicense, otherPermission] = [meta.otherLicenseUrl, meta.otherPermissionUrl].map(textOf)
  const users = { Everyone: 'everyone', ExplicitlyLicensedPerson: 'onlySeparatelyLicensedPerson' }
  return {
    name: meta.title,
    version: meta.version,
    authors: meta.author,
    contactInformation: meta.contactInformation,
    references: meta.reference,
    licenseUrl: otherLicense,
    otherLicenseUrl: otherPermission,
    avatarPermission: Reflect.get(users, textOf(meta.allowedUserName) ?? ''),
    commercialUsage: meta.commercialUssageName === 'Allow' && !license.includes('_NC') && 'personalProfit',
    creditNotation: license === 'CC0' && 'unnecessary',
    modification: isCommons && !license.endsWith('_ND') && 'allowModificationRedistribution',
    allowRedistribution: isCommons,
    allowExcessivelyViolentUsage: meta.violentUssageName === 'Allow',
    allowExcessivelySexualUsage: meta.sexualUssageName === 'Allow',
  }
}

export function readMeta(json: Fields): VrmMeta | undefined {
  const { old, modern } = extensionsOf(json)
  if (!old && !modern) return undefined
  const authored = fieldsOf(old ?? modern, 'meta')
  const meta = old ? upgrade(authored) : authored
  return {
    metaVersion: old ? '0' : '1',
    name: textOf(meta.name) ?? '',
    version: textOf(meta.version),
    authors: textsOf(meta.authors),
    license: textOf(old ? authored.licenseName : authored.licenseUrl),
    licenseUrl: textOf(meta.licenseUrl),
    otherLicenseUrl: textOf(meta.otherLicenseUrl),
    thirdPartyLicenses: textOf(meta.thirdPartyLicenses),
    copyrightInformation: textOf(meta.copyrightInformation),
    contactInformation: textOf(meta.contactInformation),
    references: textsOf(meta.references),
    avatarPermission: choose(meta.avatarPermission, [
      'onlyAuthor',
      'onlySeparatelyLicensedPerson',
      'everyone',
    ]),
    commercialUsage: choose(meta.commercialUsage, ['personalNonProfit', 'personalProfit', 'corporation']),
    creditNotation: choose(meta.creditNotation, ['required', 'unnecessary']),
    modification: choose(meta.modification, [
      'prohibited',
      'allowModification',
      'allowModificationRedistribution',
    ]),
    allowRedistribution: meta.allowRedistribution === true,
    allowExcessivelyViolentUsage: meta.allowExcessivelyViolentUsage === true,
    allowExcessivelySexualUsage: meta.allowExcessivelySexualUsage === true,
    allowPoliticalOrReligiousUsage: meta.allowPoliticalOrReligiousUsage === true,
    allowAntisocialOrHateUsage: meta.allowAntisocialOrHateUsage === true,
  }
}

// npm runs this after any install in a clone, and when another project installs Sinew from git or a folder.
// Only the other project needs dist.
import { relative } from 'node:path'
import { root, run } from './run.js'

const installingProject = process.env.npm_config_local_prefix
if (!installingProject || relative(root, installingProject) !== '') run('npm run build')

// Plain files, which the test can serve as it does the other apps.
export default { output: 'export', distDir: 'dist' }

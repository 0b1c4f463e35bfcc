/** A Python distribution is installed by one name and imported by another, which it is free to pick. */

/** By import name, where the two names have no word in common. */
const DISTRIBUTIONS = new Map(
  Object.entries({
    attr: ['attrs'],
    bs4: ['beautifulsoup4'],
    bson: ['pymongo'],
    cairo: ['pycairo'],
    crypto: ['pycryptodome', 'pycrypto'],
    cv2: ['opencv'],
    fitz: ['pymupdf'],
    gi: ['pygobject'],
    gridfs: ['pymongo'],
    mpl_toolkits: ['matplotlib'],
    mysqldb: ['mysqlclient'],
    pil: ['pillow'],
    pkg_resources: ['setuptools'],
    rest_framework: ['djangorestframework'],
    skimage: ['scikit_image'],
    sklearn: ['scikit_learn'],
    google: ['protobuf'],
    win32api: ['pywin32'],
    win32com: ['pywin32'],
  }),
)

/** The distribution that a requirement names: `PyYAML>=6` is `pyyaml`. */
export function normalisePythonName(requirement: string): string {
  return /[\w.-]*/
    .exec(requirement.trim())![0]
    .toLowerCase()
    .replace(/[-_.]+/g, '_')
}

/** Whether a distribution, by its normalised name, may hold a top-level module. */
export function mayProvide(distribution: string, module: string): boolean {
  const name = module.toLowerCase()
  if (DISTRIBUTIONS.get(name)?.some((known) => distribution.startsWith(known))) return true
  // As `python-dateutil`, `PyYAML`, `psycopg2-binary` and `GitPython` do.
  return distribution.replaceAll('_', '').includes(name.replaceAll('_', ''))
}

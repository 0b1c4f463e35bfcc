import { MANIFEST_FILE } from '../model/index.ts'

/** A small model to begin with, for a project that has no code to draft from. */
export function starterModel(crate: string): Record<string, string> {
  return {
    [MANIFEST_FILE]: `crate ${crate} {
    """What this project is for. Replace the two modules with your own."""
    module store;
    module ui;
}
`,
    'store.sage': `module crate::store;

class Store {
    """Keeps the notes."""

    query list() -> Vec<String> {
        """Every note, the oldest first."""
        envelope {}
    }

    fn save() -> () {
        """Adds a note."""
        envelope {}
    }
}
`,
    'ui.sage': `module crate::ui;

class View {
    """What the user sees."""

    fn draw() -> () {
        """Shows the notes. Drawing never saves, not even through other calls."""
        envelope {
            invokes crate::store::Store::list();
            forbid transitive crate::store::Store::save;
        }
    }
}
`,
  }
}

module crate::stores;

abstract class Store {
    """A place that keeps text by key."""

    fn read() -> Option<String> {
        """The text last written under a key, if there is any."""
        abstract;
    }

    fn write() -> () {
        """Replaces the text under a key."""
        abstract;
    }
}

class BrowserStore extends crate::stores::Store {
    """Keeps text in `localStorage`, so that it outlives the page."""

    identity prefix: crate::Key;

    override fn read() -> Option<String> {
        """Reads the key under this store's prefix."""
        envelope {
            reads self.prefix;
        }
    }

    override fn write() -> () {
        """Writes the key under this store's prefix."""
        envelope {
            reads self.prefix;
        }
    }
}

class MemoryStore extends crate::stores::Store {
    """Keeps text until the program ends. It serves tests, and places without a browser."""

    override fn read() -> Option<String> {
        """Looks the key up."""
        envelope {}
    }

    override fn write() -> () {
        """Remembers the text."""
        envelope {}
    }
}

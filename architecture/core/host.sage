module crate::host;

class Files {
    """The ways in which the core touches files."""

    fn read() -> () {
        """Lists a folder or reads a file."""
        envelope {}
    }

    fn write() -> () {
        """Replaces a file atomically."""
        envelope {}
    }
}

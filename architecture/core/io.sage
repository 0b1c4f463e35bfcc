module crate::io;

class Disk {
    """The ways in which the core touches files. They all live in `project`."""

    fn read() -> () {
        """Lists a folder or reads a file."""
        envelope {}
    }

    fn write() -> () {
        """Replaces a file atomically."""
        envelope {}
    }
}

module crate::syntax;

class Parser {
    """Turns the text of one `.sage` file into a tree. It knows no other file."""

    query parse() -> () {
        """A tree, or diagnostics. It never throws."""
        envelope {
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }
}

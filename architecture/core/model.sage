module crate::model;

class Resolver {
    """Turns trees into the resolved model. It knows nothing of source code."""

    query resolve() -> () {
        """
        Checks every rule of the language. It takes trees, so that unchanged files are never
        parsed again.
        """
        envelope {
            forbid transitive crate::syntax::Parser::parse;
            forbid transitive crate::source::Languages::extract;
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }

    query contract() -> () {
        """One operation as plain data."""
        envelope {
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }
}

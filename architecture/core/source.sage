module crate::source;

class Languages {
    """Turns source text into facts, and facts into edges. It knows nothing of the model."""

    query extract() -> () {
        """The facts of one TypeScript file, which depend on its text alone."""
        envelope {
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::check::Checks::analyze;
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }
}

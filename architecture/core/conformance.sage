module crate::conformance;

class Conformance {
    """Holds the code graph to the model."""

    query check() -> () {
        """
        Correspondence and written calls. It reads the resolved model, and never resolves again.
        """
        envelope {
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::evidence::Evidence::check;
            forbid transitive crate::io::Disk::read;
            forbid transitive crate::io::Disk::write;
        }
    }
}

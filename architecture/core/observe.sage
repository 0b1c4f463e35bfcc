module crate::observe;

class Traces {
    """Holds real runs to the contracts. It also runs in browsers."""

    query replay() -> () {
        """Checks a saved trace."""
        envelope {
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::model::Resolver::resolve;
            forbid transitive crate::host::Files::write;
        }
    }
}

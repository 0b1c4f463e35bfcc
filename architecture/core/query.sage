module crate::query;

class Tools {
    """Answers questions about the code. Every answer is read-only."""

    query explore() -> () {
        """The source that answers a question, within a budget."""
        envelope {
            invokes crate::model::Resolver::contract();
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::project::Project::update;
            forbid transitive crate::host::Files::write;
        }
    }

    query impact() -> () {
        """What a change to one definition touches."""
        envelope {
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::project::Project::update;
            forbid transitive crate::host::Files::write;
        }
    }
}

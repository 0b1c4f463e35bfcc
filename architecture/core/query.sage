module crate::query;

class Tools {
    """Answers questions about the code. Every answer is read-only."""

    query explore() -> () {
        """The source that answers a question, within a budget."""
        envelope {
            invokes crate::model::Resolver::contract();
            forbid transitive crate::project::Project::update;
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }

    query impact() -> () {
        """What a change to one definition touches."""
        envelope {
            forbid transitive crate::project::Project::update;
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }
}

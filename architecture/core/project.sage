module crate::project;

class Project {
    """The one place that joins the layers."""

    fn update() -> () {
        """Reads what changed, and gives a new snapshot."""
        envelope {
            invokes crate::host::Files::read();
            invokes crate::host::Files::write();
            invokes crate::syntax::Parser::parse();
            invokes crate::model::Resolver::resolve();
            invokes crate::source::Languages::extract();
            invokes crate::project::Project::snapshot();
        }
    }

    query snapshot() -> () {
        """
        Derives every result from what was read. It reads nothing more, so a snapshot is of one
        moment.
        """
        envelope {
            invokes crate::check::Checks::analyze();
            invokes crate::check::Checks::boundaries();
            invokes crate::check::Checks::run();
            invokes crate::evidence::Evidence::check();
            forbid transitive crate::host::Files::read;
            forbid transitive crate::host::Files::write;
        }
    }
}

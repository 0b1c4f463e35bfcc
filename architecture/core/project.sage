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
            invokes crate::project::Project::readOnDemand();
            invokes crate::project::Project::snapshot();
        }
    }

    query readOnDemand() -> () {
        """
        Where rules speak only of imports, a file is parsed and its imports are resolved when
        something first asks for them. This is the only way in which a check or a tool reads.
        """
        envelope {
            invokes crate::host::Files::read();
            invokes crate::source::Languages::extract();
            invokes crate::project::Project::readOnDemand();
        }
    }

    query snapshot() -> () {
        """Derives every result from what was read."""
        envelope {
            invokes crate::check::Checks::analyze();
            invokes crate::check::Checks::boundaries();
            invokes crate::check::Checks::run();
            invokes crate::evidence::Evidence::check();
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::host::Files::write;
        }
    }
}

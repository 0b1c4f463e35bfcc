module crate::draft;

class Drafter {
    """Writes the text of a model for existing code. Saving it is for `project`."""

    query draft() -> () {
        """
        Parses and resolves its own draft, so that the checker itself says which clauses it
        needs.
        """
        envelope {
            invokes crate::syntax::Parser::parse();
            invokes crate::model::Resolver::resolve();
            invokes crate::source::Languages::extract();
            invokes crate::check::Checks::analyze();
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::host::Files::write;
        }
    }
}

module crate::evidence;

class Evidence {
    """Ties written rules to their code and tests."""

    query check() -> () {
        """Every rule with its entries, and what each one lacks."""
        envelope {
            invokes crate::project::Project::readOnDemand();
            forbid transitive crate::query::Tools::explore;
            forbid transitive crate::host::Files::write;
        }
    }
}

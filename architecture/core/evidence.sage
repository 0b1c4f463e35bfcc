module crate::evidence;

class Evidence {
    """Ties written rules to their code and tests."""

    query check() -> () {
        """Every rule with its entries, and what each one lacks."""
        envelope {
            forbid transitive crate::query::Tools::explore;
            forbid transitive crate::io::Disk::read;
            forbid transitive crate::io::Disk::write;
        }
    }
}

module crate::pricing;

struct Quote {
    """What a cart costs."""
    subtotal: crate::Cents,
    """Each discount that applies: its label, and what it takes off."""
    discounts: Vec<(String, crate::Cents)>,
    total: crate::Cents,
}

abstract class Discount {
    """One way to pay less."""

    identity label: String;

    query amount() -> crate::Cents {
        """What this discount takes off a list of lines."""
        abstract;
    }
}

class BulkDiscount extends crate::pricing::Discount {
    """Rewards buying several of one tea."""

    input minimum: u32;

    override query amount() -> crate::Cents {
        """A tenth off each line that has at least the minimum."""
        envelope {
            reads self.minimum;
        }
    }
}

class SamplerDiscount extends crate::pricing::Discount {
    """Rewards trying every tea."""

    override query amount() -> crate::Cents {
        """Three euros off a cart that holds the whole catalog."""
        envelope {
            invokes crate::catalog::Catalog::list();
        }
    }
}

context Tally {
    """The running sum of one quote."""

    state subtotal: crate::Cents;
    state discounts: Vec<(String, crate::Cents)>;

    fn charge() -> () {
        """Adds the price of one line."""
        envelope {
            reads self.subtotal;
        }
    }

    fn deduct() -> () {
        """Notes one discount, unless it takes nothing off."""
        envelope {
            reads self.discounts;
        }
    }

    fn close() -> Quote {
        """The finished quote. Its total is never below zero."""
        envelope {
            reads self.subtotal;
            reads self.discounts;
        }
    }
}

class Pricing {
    """Turns lines into a quote."""

    input discounts: Vec<Discount>;

    query quote() -> Quote {
        """Sums the lines and applies every discount. It depends on nothing that is stored."""
        envelope {
            reads self.discounts;
            creates tally: crate::pricing::Tally;
            invokes crate::pricing::Tally::charge();
            invokes crate::pricing::Discount::amount();
            invokes crate::pricing::Tally::deduct();
            invokes crate::pricing::Tally::close();
            forbid transitive $storage::stores::Store::read;
            forbid transitive $storage::stores::Store::write;
        }
    }
}

module crate::cart;

struct Line {
    product: crate::catalog::Product,
    quantity: u32,
}

class Cart {
    """What the customer means to buy."""

    input catalog: crate::catalog::Catalog;
    input pricing: crate::pricing::Pricing;
    input store: $storage::stores::Store;

    fn restore() -> () {
        """Takes up the cart of an earlier visit. Damaged text gives an empty cart."""
        envelope {
            reads self.store;
            invokes $storage::stores::Store::read();
        }
    }

    fn change() -> () {
        """Adds or removes some of one product, and saves the cart."""
        envelope {
            invokes self.save();
        }
    }

    fn clear() -> () {
        """Empties the cart, and saves it."""
        envelope {
            invokes self.save();
        }
    }

    fn save() -> () {
        """Writes the quantities to the store."""
        envelope {
            reads self.store;
            invokes $storage::stores::Store::write();
        }
    }

    query lines() -> Vec<Line> {
        """The products in the cart that are still on sale."""
        envelope {
            reads self.catalog;
            invokes crate::catalog::Catalog::find();
        }
    }

    query total() -> crate::pricing::Quote {
        """What the cart costs now."""
        envelope {
            reads self.pricing;
            invokes self.lines();
            invokes crate::pricing::Pricing::quote();
            forbid transitive self.change;
        }
    }
}

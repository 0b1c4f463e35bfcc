module crate::checkout;

struct Order {
    """A cart that has been bought."""
    number: u64,
    total: crate::Cents,
}

enum Refusal {
    """Why an order was not placed."""
    EmptyCart """There is nothing to buy.""",
    OutOfStock {
        """A line asks for more than there is."""
        name: String,
        available: u32,
    },
}

class Checkout {
    """The only way to turn a cart into an order."""

    input cart: crate::cart::Cart;

    fn place() -> crate::Outcome<Order, Refusal> {
        """Checks the stock, then empties the cart into a new order."""
        envelope {
            reads self.cart;
            invokes crate::cart::Cart::lines();
            invokes crate::cart::Cart::total();
            invokes crate::cart::Cart::clear();
        }
    }
}

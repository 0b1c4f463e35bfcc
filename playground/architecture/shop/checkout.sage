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
    input catalog: crate::catalog::Catalog;

    fn place() -> crate::Outcome<Order, Refusal> {
        """
        Checks the stock, then empties the cart into a new order.

        {anchor}`stock_falls` An order takes what it holds out of the stock.

        {anchor}`all_or_nothing` An order that is refused changes neither the cart nor the stock.
        """
        envelope {
            reads self.cart;
            reads self.catalog;
            invokes crate::cart::Cart::lines();
            invokes crate::cart::Cart::total();
            invokes crate::cart::Cart::clear();
            invokes crate::catalog::Catalog::take();
        }
    }
}

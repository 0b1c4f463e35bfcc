module crate::ui;

// The page is redrawn whole after each click, so drawing must be safe to repeat.

class View {
    """Draws the shop."""

    input catalog: crate::catalog::Catalog;
    input cart: crate::cart::Cart;

    fn draw() -> () {
        """Shows the shelf and the cart. It changes nothing."""
        envelope {
            reads self.catalog;
            reads self.cart;
            invokes crate::catalog::Catalog::list();
            invokes crate::cart::Cart::lines();
            invokes crate::cart::Cart::total();
            forbid transitive $storage::stores::Store::write;
            forbid transitive crate::checkout::Checkout::place;
        }
    }
}

class App {
    """Turns clicks into changes, and draws again after each."""

    input view: View;
    input cart: crate::cart::Cart;
    input checkout: crate::checkout::Checkout;

    fn start() -> () {
        """Restores the cart, and draws the first page."""
        envelope {
            reads self.cart;
            reads self.view;
            invokes crate::cart::Cart::restore();
            invokes crate::ui::View::draw();
        }
    }

    fn change() -> () {
        """Answers a click on a plus or a minus."""
        envelope {
            reads self.cart;
            reads self.view;
            invokes crate::cart::Cart::change();
            invokes crate::ui::View::draw();
        }
    }

    fn order() -> bool {
        """Answers a click on the order button, and says whether an order was placed."""
        envelope {
            reads self.checkout;
            reads self.view;
            invokes crate::checkout::Checkout::place();
            invokes crate::ui::View::draw();
        }
    }
}

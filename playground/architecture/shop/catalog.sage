module crate::catalog;

type Sku """The code that names one product.""";

struct Product {
    """Something that the shop sells."""
    """Never shown to the customer."""
    sku: Sku,
    name: String,
    price: crate::Cents,
    """How many are left."""
    stock: u32,
}

class Catalog {
    """Everything that is on sale."""

    input products: Vec<Product>;

    query list() -> Vec<Product> {
        """The products, in the order of the shelf."""
        envelope {
            reads self.products;
        }
    }

    query find() -> Option<Product> {
        """The product with a given code."""
        envelope {
            invokes self.list();
        }
    }

    fn take() -> () {
        """Takes some of one product out of the stock."""
        envelope {
            invokes self.find();
        }
    }
}

crate shop {
    """
    A small tea shop: a catalog, a cart that is saved between visits, and a checkout.

    Two promises shape it. **Pricing never touches storage**, so the same cart always costs the
    same, and **drawing never changes anything**.
    """
    depends $storage;
    module catalog;
    module pricing;
    module cart;
    module checkout;
    module ui;
}

type Cents {
    """An amount of money, as a whole number of euro cents."""
}

enum Outcome<T, E> {
    """The result of work that may be refused."""
    Done(T),
    Refused("""Why nothing was done.""" E),
}

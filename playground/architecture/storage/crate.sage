crate storage {
    """
    Keeps text between visits. It knows nothing about shopping.
    """
    module stores;
}

type Key """The name under which one piece of text is kept.""";

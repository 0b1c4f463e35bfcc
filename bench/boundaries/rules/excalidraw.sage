boundary element_stands_alone {
    """The element package works without the editor."""
    "packages/element" never reaches "packages/excalidraw";
}

boundary drawing_changes_nothing {
    """Drawing a scene leaves its elements as they were."""
    "packages/excalidraw/renderer" never reaches fn "mutateElement";
}

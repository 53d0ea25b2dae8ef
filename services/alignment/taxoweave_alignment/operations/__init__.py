"""The handlers of the operations: from a request to the algorithms, and on to the store."""

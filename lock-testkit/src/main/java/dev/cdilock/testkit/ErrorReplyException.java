package dev.cdilock.testkit;

/** Redis answered a command with an error. */
final class ErrorReplyException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    ErrorReplyException(String command, String error) {
        super("Redis answered " + command + " with: " + error);
    }
}

package dev.cdilock.launcher;

/** A failure whose message is all that the user needs. */
final class LaunchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LaunchException(String message) {
        super(message);
    }

    /** Adds the messages of the failure and of its causes. */
    LaunchException(String message, Throwable cause) {
        super(message + messagesOf(cause), cause);
    }

    private static String messagesOf(Throwable failure) {
        StringBuilder messages = new StringBuilder();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            messages.append("\n  ").append(cause);
            for (Throwable suppressed : cause.getSuppressed()) {
                messages.append("\n  ").append(suppressed);
            }
        }
        return messages.toString();
    }
}

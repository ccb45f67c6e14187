package graphon.numerics;

/** A fault in what the user gave. The message names the cause and, where there is one, the mend. */
public class InputException extends RuntimeException {
    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new InputException(message);
        }
    }
}

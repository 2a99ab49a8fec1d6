package dev.cdilock.internal.cdi.boot;

import dev.cdilock.internal.call.Requests;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.RequestScoped;

/** Has one identity for each request. */
@RequestScoped
public class RequestMark {
    private final Object identity = new Object();

    public Object identity() {
        return identity;
    }

    static Requests requestsOf(RequestMark proxy) {
        return () -> {
            try {
                return proxy.identity();
            } catch (ContextNotActiveException noRequest) {
                return null;
            }
        };
    }
}

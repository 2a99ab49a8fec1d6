package dev.cdilock.lab.containers.apps.mailbox;

import java.io.IOException;

/** The listener interface of the {@link Mailbox}. */
public interface Recipient {
    void receive(String id, boolean declined) throws IOException;
}

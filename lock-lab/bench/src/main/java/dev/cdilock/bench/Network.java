package dev.cdilock.bench;

/** How the clients reach Redis. */
enum Network {
    LOOPBACK("Over loopback"),
    DELAYED("With 1 ms added to each round trip");

    final String title;

    Network(String title) {
        this.title = title;
    }
}

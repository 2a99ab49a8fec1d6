package dev.cdilock.bench;

/**
 * Who asks for what.
 *
 * @param work whether the body is a Redis GET and SET, or empty
 */
record Load(int nodes, int threadsPerNode, Names names, boolean work, Mode mode) {
    Load(int nodes, int threadsPerNode, Names names, boolean work) {
        this(nodes, threadsPerNode, names, work, Mode.PLAIN);
    }

    enum Names {
        ONE,
        ONE_PER_THREAD,
        NO_LOCK
    }

    int threads() {
        return nodes * threadsPerNode;
    }
}

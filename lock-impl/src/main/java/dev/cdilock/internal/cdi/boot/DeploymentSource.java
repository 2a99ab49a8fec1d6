package dev.cdilock.internal.cdi.boot;

/** What the library's beans inject to reach their application's deployment. The extension is its one bean. */
public interface DeploymentSource {
    Deployment deployment();
}

package dev.cdilock.lab.release.nodes;

import dev.cdilock.lab.support.ClassPath;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Loads {@link LibraryNode} on a release's -all jar. It shares the JDK and {@link Node} with the test, and no more. */
final class ReleaseLoader extends URLClassLoader {
    ReleaseLoader(Path allJar) throws MalformedURLException {
        super(
                new URL[] {
                    allJar.toUri().toURL(),
                    ClassPath.locationOf(LibraryNode.class).toUri().toURL()
                },
                ClassLoader.getPlatformClassLoader());
    }

    Node startNode(URI redis, String nodeName, boolean backgroundRelease) throws ReflectiveOperationException {
        return loadClass(LibraryNode.class.getName())
                .asSubclass(Node.class)
                .getConstructor(URI.class, String.class, boolean.class)
                .newInstance(redis, nodeName, backgroundRelease);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String shared = Node.class.getName();
        return name.equals(shared) || name.startsWith(shared + "$")
                ? Node.class.getClassLoader().loadClass(name)
                : super.findClass(name);
    }
}

package dev.cdilock.internal.jmx;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import java.lang.management.ManagementFactory;
import java.util.function.BooleanSupplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** One node's MBean in the platform's MBean server. */
public final class JmxRegistration implements AutoCloseable {
    private final MBeanServer server;
    private final ObjectName name;

    private JmxRegistration(MBeanServer server, ObjectName name) {
        this.server = server;
        this.name = name;
    }

    /** Takes the first free id. Only the server can tell which: each application has its own copy of this class. */
    public static JmxRegistration register(LockSettings settings, LockInspector inspector, BooleanSupplier reachable) {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        String stem = "dev.cdilock:type=Locks,prefix=" + ObjectName.quote(settings.prefix())
                + settings.nodeName()
                        .map(node -> ",node=" + ObjectName.quote(node))
                        .orElse("");
        for (int id = 1; ; id++) {
            try {
                ObjectName name = new ObjectName(stem + ",id=" + id);
                server.registerMBean(new InspectorMBean(inspector, reachable), name);
                return new JmxRegistration(server, name);
            } catch (InstanceAlreadyExistsException taken) {
                // Another application has this id.
            } catch (JMException e) {
                throw new IllegalStateException("Could not register the MBean " + stem, e);
            }
        }
    }

    @Override
    public void close() {
        try {
            server.unregisterMBean(name);
        } catch (JMException e) {
            throw new IllegalStateException("Could not unregister the MBean " + name, e);
        }
    }
}

package dev.cdilock.lab.release.names;

import static java.util.stream.Collectors.joining;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenType;

/** What a console sees of the library's MBeans: their names, their members, and each item that a member returns. */
final class JmxNames {
    private JmxNames() {}

    static List<String> read() throws JMException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        List<String> names = new ArrayList<>();
        for (ObjectName bean : server.queryNames(new ObjectName("*cdilock*:*"), null)) {
            names.add(bean.getCanonicalName());
            String type = bean.getKeyProperty("type") + ".";
            MBeanInfo info = server.getMBeanInfo(bean);
            for (MBeanAttributeInfo attribute : info.getAttributes()) {
                items(type + attribute.getName(), openType(attribute)).forEach(names::add);
            }
            for (MBeanOperationInfo operation : info.getOperations()) {
                String parameters = Stream.of(operation.getSignature())
                        .map(MBeanParameterInfo::getType)
                        .collect(joining(", ", "(", ")"));
                items(type + operation.getName() + parameters, openType(operation))
                        .forEach(names::add);
            }
        }
        return names;
    }

    private static OpenType<?> openType(MBeanFeatureInfo member) {
        return (OpenType<?>) member.getDescriptor().getFieldValue(JMX.OPEN_TYPE_FIELD);
    }

    private static Stream<String> items(String path, OpenType<?> type) {
        if (type instanceof CompositeType composite) {
            return composite.keySet().stream().flatMap(key -> items(path + "." + key, composite.getType(key)));
        }
        if (type instanceof ArrayType<?> array) {
            return items(path + "[]", array.getElementOpenType());
        }
        return Stream.of(path + ": " + type.getTypeName());
    }
}

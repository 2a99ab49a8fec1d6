<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE properties SYSTEM "http://java.sun.com/dtd/properties.dtd">
<properties>
  <comment>Narayana for tests: no log on disk and no listening socket.</comment>
  <entry key="CoreEnvironmentBean.nodeIdentifier">test</entry>
  <entry key="CoreEnvironmentBean.processImplementationClassName">com.arjuna.ats.internal.arjuna.utils.UuidProcessId</entry>
  <entry key="CoordinatorEnvironmentBean.transactionStatusManagerEnable">false</entry>
  <entry key="ObjectStoreEnvironmentBean.objectStoreType">com.arjuna.ats.internal.arjuna.objectstore.VolatileStore</entry>
  <entry key="ObjectStoreEnvironmentBean.objectStoreDir">target/narayana</entry>
</properties>

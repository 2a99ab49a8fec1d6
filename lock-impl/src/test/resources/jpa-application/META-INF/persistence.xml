<persistence xmlns="https://jakarta.ee/xml/ns/persistence" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_0.xsd"
             version="3.0">
  <persistence-unit name="shop" transaction-type="JTA">
    <class>dev.cdilock.internal.jpa.Shop$Account</class>
    <class>dev.cdilock.internal.jpa.Shop$Basket</class>
    <class>dev.cdilock.internal.jpa.Shop$Item</class>
    <class>dev.cdilock.internal.jpa.Shop$Ticket</class>
    <class>dev.cdilock.internal.jpa.Shop$Seat</class>
    <class>dev.cdilock.internal.jpa.Shop$Country</class>
    <class>dev.cdilock.internal.jpa.Shop$Note</class>
  </persistence-unit>
</persistence>

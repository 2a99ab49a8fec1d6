package dev.cdilock.recipes;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Item {
    @Id
    long id;

    int stock;
}

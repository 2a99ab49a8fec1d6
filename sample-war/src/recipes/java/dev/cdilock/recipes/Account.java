package dev.cdilock.recipes;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Account {
    @Id
    long id;

    long cents;
}

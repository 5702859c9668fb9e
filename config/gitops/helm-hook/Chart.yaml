apiVersion: v2
name: shop
description: An application whose migration is a hook that runs once, and one at a time.
version: 0.1.0

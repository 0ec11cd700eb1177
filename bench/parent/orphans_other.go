//go:build !linux

package main

func adoptOrphans() error { return nil }

func killOrphans() {}

@echo off
rem Tessera's command line. It finds the rest from its own place, so the folder can move.
"%~dp0..\resources\native\node\node.exe" "%~dp0..\resources\native\tessera.mjs" %*

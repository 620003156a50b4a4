//! A safe OpenCL core.

//! Independent positions, played side by side.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

/// Independent positions, of which a move changes one: `Sum(a, b)`. A rule gives it for a move that
/// leaves several parts, and `Sum()` for one that leaves none.
#[pyclass(frozen, module = "grundy")]
pub struct Sum {
    /// The positions, in the order given.
    #[pyo3(get)]
    pub parts: Py<PyTuple>,
}

#[pymethods]
impl Sum {
    #[new]
    #[pyo3(signature = (*parts))]
    fn new(parts: Py<PyTuple>) -> Self {
        Self { parts }
    }

    fn __getnewargs__(&self, py: Python<'_>) -> Py<PyTuple> {
        self.parts.clone_ref(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.parts.bind(py).try_iter()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.parts.bind(py).eq(&other.parts)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.parts.bind(py).hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let parts = self.parts.bind(py).iter().map(|part| Ok(part.repr()?.to_string()));
        Ok(format!("Sum({})", parts.collect::<PyResult<Vec<_>>>()?.join(", ")))
    }
}

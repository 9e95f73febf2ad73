"""Compiling a kernel as one whole program.

Left to itself, Numba optimises each function that a kernel calls and makes machine code of it, and then does
both again inside every caller. Here a called function is only translated, and the kernel is optimised once.
"""

import gc
from functools import cached_property
from typing import Any

from llvmlite.binding import Linkage
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Program(JITCodeLibrary):  # type: ignore[misc]
    """The code of a kernel and of all that it calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        # Private copies let the optimiser drop the arguments that they do not read.
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Fragment(_Program):
    """The code of a called function, which is kept as it was translated."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # Keeps the copy that callers get.
        # No machine code is made for a function that is said to be elsewhere.
        for function in self.get_defined_functions():
            function.linkage = Linkage.available_externally
        super()._finalize_final_module()


class _Pipeline(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        kind = _Fragment if self.state.flags.no_cpython_wrapper else _Program
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class Callee(CPUDispatcher):  # type: ignore[misc]
    """A function as kernels call it."""

    def __init__(self, function: Any, inline: bool) -> None:
        options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": inline}
        super().__init__(function, targetoptions=options, pipeline_class=_Pipeline)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """One version serves all constants, and a call is never matched with that for another record."""
        template, pysig, args, kws = super().get_call_template(tuple(map(types.unliteral, args)), kws)
        template.cases = [self.overloads[args].signature]
        return template, pysig, args, kws


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A function that Python calls. Other kernels that call it get a ``Callee``."""

    def __init__(self, function: Any) -> None:
        super().__init__(function, targetoptions=dict(_OPTIONS), pipeline_class=_Pipeline)

    @cached_property
    def _callee(self) -> Callee:
        return Callee(self.py_func, inline=False)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self._callee)

    def compile(self, sig: Any) -> Any:
        """Compiling makes so many objects that looking for garbage among them would add a tenth."""
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile(sig)
        finally:
            if collecting:
                gc.enable()

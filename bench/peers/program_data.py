"""The inputs of the whole programs."""

import math

import numpy


def source(library):
    """The `data` of workers/program_set.rb, which gives the same numbers in [0, 1) as an array of the library's."""

    def data(*shape_and_salt):
        *shape, salt = shape_and_salt
        numbers = numpy.arange(math.prod(shape)) * (7919 + 2 * salt) % 10007
        return library.upload((numbers.astype("float32") / numpy.float32(10007)).reshape(shape))

    return data

# frozen_string_literal: true

module OpenCL
  class NDArray
    # Splitting the length of a Fourier transform.
    module Factors
      # The primes that have a butterfly.
      PRIMES = [2, 3, 5, 7, 11, 13].freeze
      PRODUCT = PRIMES.reduce(:*)

      class << self
        # Those of the small primes that divide a length, each as often as it does.
        def primes(length)
          prime = PRIMES.find { |candidate| (length % candidate).zero? }
          prime ? [prime, *primes(length / prime)] : []
        end

        # Whether it has no other factors, and so divides a high enough power of their product.
        def smooth?(length) = PRODUCT.pow(length.bit_length, length).zero?

        # Few factors of a smooth length, of like size and from the largest. Only a prime may be above `limit`.
        def split(length, limit)
          splits = (1..).lazy.map { |count| spread(primes(length), count) }
          splits.find { |factors| factors.all? { |factor| factor <= limit || PRIMES.include?(factor) } }.sort.reverse
        end

        # The least length of at least so much that has only the factors 2, 3 and 5, and few of the latter two.
        def next_quick(least) = [1, 3, 5, 9, 15].map { |odd| odd << (Engine.ceil_div(least, odd) - 1).bit_length }.min

        private

        def spread(primes, count)
          primes.reverse.each_with_object([1] * count) { |prime, factors| factors[factors.index(factors.min)] *= prime }
        end
      end
    end

    private_constant :Factors
  end
end

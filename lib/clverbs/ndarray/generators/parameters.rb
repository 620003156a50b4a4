# frozen_string_literal: true

module OpenCL
  # A generator's C parameter list, such as "float a, const float *x", in which pointers are global.
  class Parameters
    COMMENT = %r{/\*.*?\*/|//[^\n]*}m
    NAME = /(\w+)\s*(?:\[.*\]|__attribute__.*)?\z/m
    private_constant :NAME

    attr_reader :names

    def initialize(text)
      @written = text.gsub(COMMENT, " ").split(",").map { |declaration| declaration.split.join(" ") }
                     .reject(&:empty?).map { |declaration| declaration.sub(/(\w+) ?\[\d*\]\z/, '*\1') }
      @names = @written.map { |declaration| declaration[NAME, 1] }
    end

    def size = @written.size
    def to_s = @written.join(", ")

    # For a kernel, each with a comma before it.
    def declarations
      @written.map do |declaration|
        is_bare = declaration.include?("*") && !declaration.match?(/\b(__)?(global|constant|local)\b/)
        ", #{"global " if is_bare}#{declaration}"
      end.join
    end

    # For a function that the kernel calls. Oclgrind cannot run an inlined `restrict`, and the kernel's own serves.
    def inner_declarations = declarations.gsub(/\b(__)?restrict(__)?\b/, "")

    # For calling that function, each with a comma before it.
    def arguments = names.map { |name| ", #{name}" }.join

    def global?(index) = !@written[index].match?(/\b(__)?(constant|local)\b/)

    # The bytes of what a parameter points to, if that is one of OpenCL C's own types.
    def pointee_size(index)
      type = @written[index].sub(/unsigned (?=char|short|int|long)/, "u")[/\A[^*]*(?=\*)/].to_s.split
      ElementType.all.find { |element| type.include?(element.to_s) }&.size
    end
  end

  private_constant :Parameters
end

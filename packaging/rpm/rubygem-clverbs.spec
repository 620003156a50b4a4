%global gem_name clverbs

# Cargo's release profile keeps no debugging information.
%global debug_package %{nil}
# Only Ruby loads the extension, and the examples are not programs of the package.
%global __provides_exclude ^(lib)?clverbs\\.so
%global __requires_exclude_from /examples/

Name:           rubygem-%{gem_name}
Version:        0.2.0
Release:        1%{?dist}
Summary:        OpenCL and RDMA verbs for Ruby
# clverbs is MIT. The rest comes from the crates that are linked into its extension.
License:        MIT AND Apache-2.0 AND ISC AND Zlib AND (Apache-2.0 OR MIT) AND (Apache-2.0 OR BSD-2-Clause OR MIT) AND (MIT OR Unlicense) AND (0BSD OR Apache-2.0 OR MIT) AND (Apache-2.0 OR MIT OR Zlib)
# There is nowhere to download it from: `rake vendored` makes it in a checkout.
Source0:        %{gem_name}-%{version}-vendored.gem

# Fedora's rubygems-devel defines these. Elsewhere they are RubyGems' own layout.
%{!?gem_dir:%global gem_dir %(ruby -e 'print RbConfig.expand(+"$(rubylibprefix)/gems/$(ruby_version)")')}
%{!?gem_instdir:%global gem_instdir %{gem_dir}/gems/%{gem_name}-%{version}}
%{!?gem_docdir:%global gem_docdir %{gem_dir}/doc/%{gem_name}-%{version}}
%{!?gem_spec:%global gem_spec %{gem_dir}/specifications/%{gem_name}-%{version}.gemspec}
%{!?gem_extdir_mri:%global gem_extdir_mri %{gem_dir}/extensions/%(ruby -e 'print Gem::Platform.local, "/", Gem.extension_api_version')/%{gem_name}-%{version}}
# A source RPM may be made where there is no Ruby.
%global ruby_series %(ruby -e 'print RUBY_VERSION.split(".").first(2).join(".")' 2>/dev/null || echo 0)

BuildRequires:  cargo >= 1.85
BuildRequires:  clang-devel
BuildRequires:  cmake
BuildRequires:  gcc
BuildRequires:  gzip
BuildRequires:  make
BuildRequires:  pkgconfig(libibverbs)
BuildRequires:  pkgconfig(libnl-3.0)
BuildRequires:  pkgconfig(libnl-route-3.0)
BuildRequires:  python3
BuildRequires:  ruby >= 3.1
BuildRequires:  ruby-devel
BuildRequires:  rubygem(json)
BuildRequires:  rubygem(rdoc)
BuildRequires:  rubygems-devel

# The extension fits one minor version of Ruby, but links no libruby from which RPM could learn that.
Requires:       (ruby >= %{ruby_series} with ruby < %{ruby_series}.999)
Requires:       rubygem(json)
# These are opened on first use, so a login node can do without them.
Recommends:     libOpenCL.so.1()(64bit)
Recommends:     libibverbs.so.1()(64bit)
Recommends:     librdmacm.so.1()(64bit)
Recommends:     rubygem(irb)

%description
Runs OpenCL kernels from plain Ruby values and moves data with RDMA verbs, on a
safe Rust core. The clverbs command describes, checks and measures a node.

%prep
%setup -q -c -T
gem unpack --norc --target=source %{SOURCE0}
mv source/*/* .

%build
export CARGO_HOME="$PWD/cargo-home" CARGO_BUILD_JOBS=%{_smp_build_ncpus}
gem install --norc --local --document=ri --no-user-install --install-dir home --bindir bin \
    %{SOURCE0} -- --enable-rdma

%install
gem=home/gems/%{gem_name}-%{version}
install -d %{buildroot}%{gem_instdir} %{buildroot}%{gem_extdir_mri}
cp -a $gem/exe $gem/lib $gem/sig %{buildroot}%{gem_instdir}
install -d %{buildroot}%{gem_docdir}
cp -a home/doc/*/ri %{buildroot}%{gem_docdir}
install -D -m 644 home/specifications/*.gemspec %{buildroot}%{gem_spec}
install -D -m 755 bin/clverbs %{buildroot}%{_bindir}/clverbs
install -D -m 644 man/clverbs.1 %{buildroot}%{_mandir}/man1/clverbs.1
gzip -9n %{buildroot}%{_mandir}/man1/clverbs.1
sed -i '1s|.*|#!%{_bindir}/ruby|' %{buildroot}%{_bindir}/clverbs %{buildroot}%{gem_instdir}/exe/clverbs

# RubyGems may have put a second copy of the extension in lib.
rm -rf %{buildroot}%{gem_instdir}/lib/clverbs/%{ruby_series}
built=$(find home -name gem.build_complete -printf %%h)
cp -a $built/clverbs $built/gem.build_complete %{buildroot}%{gem_extdir_mri}
%{__strip} --strip-unneeded %{buildroot}%{gem_extdir_mri}/clverbs/%{ruby_series}/clverbs.so

%check
export RUBYLIB=%{buildroot}%{gem_extdir_mri} PATH=%{buildroot}%{gem_instdir}/exe:$PATH
clverbs --version | grep -Fx 'clverbs %{version}'
# With no adapter this exits with 1, so its report decides. There is none unless the extension loads.
clverbs rdma --json | ruby -rjson -e 'exit JSON.parse(STDIN.read)["problems"].none? { _1["kind"] == "not_built" }'

%files
%license LICENSE LICENSE-THIRD-PARTY
%doc README.md CHANGELOG.md Cargo.lock docs examples
%doc %{gem_docdir}
%{_bindir}/clverbs
%{_mandir}/man1/clverbs.1*
%{gem_extdir_mri}
%{gem_instdir}
%{gem_spec}

%changelog
* Sat Jan 02 2027 the clverbs authors - 0.2.0-1
- See CHANGELOG.md for what to change when you upgrade

* Fri Dec 25 2026 the clverbs authors - 0.1.0-1
- First release

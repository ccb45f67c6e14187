// The server draws every figure. This follows one system's events, and puts what they bring in place.
const PATIENCE = 6000;
const $ = id => document.getElementById(id);
const problems = {};
let following = null;

function problem(kind, text) {
  problems[kind] = text;
  $('alert').textContent = problems.server || problems.question || problems.intake || problems.feed || '';
  $('alert').hidden = !$('alert').textContent;
  document.body.classList.toggle('lost', Boolean(problems.server || problems.question));
}

// EventSource cannot send a token, so everything goes through fetch.
function get(path, signal) {
  const token = sessionStorage.getItem('token');
  return fetch(path, {signal, headers: token ? {Authorization: `Bearer ${token}`} : {} });
}

function address(route, more) {
  const query = new URLSearchParams(more);
  if ($('window').value.trim()) query.set('window', $('window').value.trim());
  return `v1/systems/${$('system').value}/${route}?${query}`;
}

function age(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([least]) => seconds >= 2 * least) ?? [1, 's'];
  return `${Math.round(seconds / size)} ${unit}`;
}

const handlers = {
  state(state) {
    $('feed').textContent = $('feed').className = state.feed;
    $('rate').textContent = state.readingsPerSecond.toLocaleString('en', {maximumSignificantDigits: 3});
    $('changes').textContent = state.changes;
    for (const fate of ['accepted', 'late', 'rejected']) $(fate).textContent = state.readings[fate].toLocaleString('en');
    problem('feed', state.feed === 'stale'
      ? `The feed is stale: no reading has come for ${age(state.lastReadingAgeSeconds)}.`
      : state.failure && `The system has failed: ${state.failure}`);
  },
  view({html}) {
    // Swapping the slider would drop it from under the user's finger, so it is moved into the new view.
    const slider = $('frame');
    const focused = slider === document.activeElement;
    if (slider?.matches(':active')) return void setTimeout(() => handlers.view({html}), 300);
    $('view').innerHTML = html;
    if (slider && $('frame')) {
      $('frame').replaceWith(slider);
      showFrame(slider);
      if (focused) slider.focus({preventScroll: true});
    }
    problem('question', '');
  },
  failure: ({error}) => problem('question', error),
};

async function follow() {
  following?.abort();
  const own = following = new AbortController();
  history.replaceState(null, '', `#${$('system').value}`);
  let silence = setTimeout(() => own.abort(), PATIENCE);
  try {
    const response = await get(address('events', {view: 'html'}), own.signal);
    if (!response.ok) return handlers.failure(await response.json());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = '', part; !(part = await reader.read()).done;) {
      clearTimeout(silence);
      silence = setTimeout(() => own.abort(), PATIENCE);
      const events = (text + part.value).split('\n\n');
      text = events.pop();
      for (const event of events) handlers[/^event: ?(.*)/m.exec(event)[1]]?.(JSON.parse(/^data: ?([^\n]*)/m.exec(event)[1]));
    }
  } catch {
    // The next look at the systems says whether the server is lost, and follows again if not.
  } finally {
    clearTimeout(silence);
    if (following === own) following = null;
  }
}

function showBrokers({feeds = [], store}) {
  $('brokers').replaceChildren(...feeds.map(feed => Object.assign(document.createElement('li'), {
    textContent: `${feed.address}: ${feed.state}, ${feed.messages.toLocaleString('en')} messages`
      + (feed.sample ? `; ${feed.badMessages.toLocaleString('en')} set aside, such as ${feed.sample}` : ''),
  })));
  const down = feeds.find(feed => feed.fault);
  problem('intake', store?.fault ?? (down && `Nothing is coming from ${down.address}: ${down.fault}`));
}

async function lookAtSystems() {
  try {
    const health = await (await get('health', AbortSignal.timeout(PATIENCE))).json();
    const names = (health.systems ?? []).map(system => system.name);
    const chosen = $('system').value || location.hash.slice(1);
    if (names.join() !== [...$('system').options].map(option => option.value).join()) {
      $('system').replaceChildren(...names.map(name => new Option(name, name, false, name === chosen)));
      if ($('system').value !== chosen) choose();
    }
    $('login').hidden = !health.needsToken;
    $('empty').hidden = names.length > 0 || Boolean(health.needsToken);
    $('controls').hidden = $('tiles').hidden = names.length === 0;
    problem('server', health.needsToken && sessionStorage.getItem('token') ? 'That is not the token.' : '');
    showBrokers(health);
    if (names.length > 0 && !following) follow();
  } catch {
    problem('server', 'The connection to the server is lost, and what is shown is out of date. Trying again…');
  }
  setTimeout(lookAtSystems, 1000);
}

function choose() {
  following?.abort();
  $('view').replaceChildren();
  problem('question', '');
  problem('feed', '');
  if ($('system').value) follow();
}

$('system').onchange = choose;
$('window').onchange = follow;
$('login').onsubmit = event => {
  event.preventDefault();
  sessionStorage.setItem('token', $('token').value.trim());
};
$('download').onclick = async () => {
  const response = await get(address('report'));
  if (!response.ok) return handlers.failure(await response.json());
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(await response.blob()),
    download: `${$('system').value}-report.html`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
};
for (const place of document.querySelectorAll('.origin')) place.textContent = location.origin;
lookAtSystems();

import { render } from 'preact'
import { App } from './shell/app.tsx'
import { connect } from './state/connection.ts'
import './styles/index.css'
import { keepFocus } from './ui/focus.ts'

render(<App />, document.body.appendChild(document.createElement('div')))
keepFocus()
connect()
